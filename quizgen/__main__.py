from quizgen.cli.main import main

main(prog_name="quizgen")
