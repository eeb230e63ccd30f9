"""The rules, with no Django. Given their dice, they return values that explain themselves."""
