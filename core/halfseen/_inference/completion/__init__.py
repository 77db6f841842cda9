"""What completed tables hold beyond an imputer's draws, and what they show of the gaps."""
