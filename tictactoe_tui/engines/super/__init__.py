"""The Super engine: a learned evaluation, a fast search and an exact one."""
