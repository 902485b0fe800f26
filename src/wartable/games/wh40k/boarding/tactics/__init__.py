"""How `quick` plays aboard a ship."""
