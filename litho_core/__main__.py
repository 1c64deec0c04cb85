import sys

from litho_core.cli import main

sys.exit(main())
