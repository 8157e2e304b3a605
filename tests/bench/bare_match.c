/* The least that a match in a process of its own could cost: fork, load the plugin, exit and wait.
 * Usage: bare_match PLUGIN COUNT */
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **words) {
    for (long left = count == 3 ? strtol(words[2], NULL, 10) : 0; left > 0; left--) {
        pid_t match = fork();
        if (match == 0) {
            void *plugin = dlopen(words[1], RTLD_NOW);
            _exit(!plugin || !dlsym(plugin, "desc_plugin"));
        }
        int status;
        if (match < 0 || waitpid(match, &status, 0) != match || status != 0) {
            return 1;
        }
    }
    return count != 3;
}
