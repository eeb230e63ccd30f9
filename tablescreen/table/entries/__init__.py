"""What entries hold and do, and putting them right."""
