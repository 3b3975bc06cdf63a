"""Safe submission: `rules.py` decides, `ledger.py` knows what the site has said, and `sending.py` posts."""
