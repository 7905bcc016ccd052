"""Everything kept on disk. Import the module that you need: most commands need only one or two."""
