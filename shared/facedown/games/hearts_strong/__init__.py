"""The strong bot of Hearts: what it remembers, its fast copy of the rules, and its search."""
