"""Classes, assignments, drafts, accounts, storage, jobs, import, export, the command line."""
