"""An exam that is sat in the browser: its links, its rules, and every answer that was saved."""
