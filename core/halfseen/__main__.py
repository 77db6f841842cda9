from halfseen._cli import main

main()
