from lexacq.cli import main

main()
