"""What a day imports: the base class, its registry of variants, the helpers, and the rules for an answer's form."""
