"""Measures of an essay, one family a module. `catalog` lists them all."""
