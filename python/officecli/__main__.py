from officecli.cli.main import main

main()
