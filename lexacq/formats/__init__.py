"""The files that lexacq reads and writes, one module for each format."""
