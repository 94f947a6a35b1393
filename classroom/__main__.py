from classroom.commands.cli import main

raise SystemExit(main())
