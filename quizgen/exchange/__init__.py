"""Files in and out: exams, keys, rosters, answers, reports and question banks."""
