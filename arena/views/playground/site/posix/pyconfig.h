/* For the system's Python headers, whose own pyconfig.h describes a 64-bit machine. Only the
 * limited API is the same in Pyodide's Python, so the host keeps to it here. */
#pragma once

#define Py_LIMITED_API 0x030A0000

#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
#define HAVE_SSIZE_T 1
#define HAVE_ERRNO_H 1
#define HAVE_UNISTD_H 1
#define HAVE_WCHAR_H 1
#define HAVE_PTHREAD_H 1

#include <errno.h>
#include <stdio.h>
#include <sys/types.h>

#define PyBytes_AS_STRING PyBytes_AsString
#define PyTuple_GET_ITEM PyTuple_GetItem
#define PyTuple_GET_SIZE PyTuple_Size
#define PyObject_CallOneArg(function, value) PyObject_CallFunctionObjArgs(function, value, NULL)
