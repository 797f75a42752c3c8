from kube_blindspot.cli import main

main()
