"""Reading a party from whatever people have: spreadsheets, stat lines and Foundry actors."""
