from civlog.cli.main import main

main()
