"""Makes runner/builtins/tables.bin from the rows of table.py. See docs/built-ins.md."""
