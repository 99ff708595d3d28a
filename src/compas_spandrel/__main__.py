from compas_spandrel.cli import main

main()
