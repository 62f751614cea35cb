"""The systems that niyet is measured against, a module each."""
