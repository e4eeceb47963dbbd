"""The home menu, the main loop, the command line, the library and the build script."""
