from doorcard.cli.main import main

main()
