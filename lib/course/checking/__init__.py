"""Solving a sheet for one student, and judging an answer against the solution."""
