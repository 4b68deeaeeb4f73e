"""What every game shares: errors, languages, options, records and the Numba glue."""
