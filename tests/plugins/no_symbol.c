__attribute__((visibility("default"))) const int desc_plugin_misspelt = 1;
