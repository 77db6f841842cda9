"""The tables, models and reference answers that several test files share."""
