year: 2021      # the year when a command names only a day; if unset, the newest under days/
submit: auto    # auto | ask | never
timeout: 60     # seconds for one part in check, bench and stress
