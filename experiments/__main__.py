from experiments.cli.main import console

console()
