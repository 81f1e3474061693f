"""What every stage may use: threads, compiling, arrays, progress and wording."""
