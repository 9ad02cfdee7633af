"""What sits on a sheet besides its cells: tables, rules, comments, drawings, pivot tables."""
