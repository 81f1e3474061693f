"""The Python side of each command: read the files, run the stages, write the result."""
