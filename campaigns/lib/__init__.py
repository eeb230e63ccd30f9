"""Small general pieces that know nothing of campaigns."""
