"""The page: one module or package a tab, layout and wiring only."""
