"""lexacq's own files: atomic writing, versions and migrations."""
