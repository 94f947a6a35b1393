"""The parts that are not Python packages: fetched once, pinned, then used offline."""
