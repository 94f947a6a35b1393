"""Teachers' accounts, rosters, and finding a name on a roster."""
