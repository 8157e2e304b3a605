#pragma once

struct sock_filter {
    char unused;
};
