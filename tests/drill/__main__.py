import sys

from tests.drill.command import main

sys.exit(main())
