"""Reading typed words. Commands, keys, Fix forms and the screen's boxes share it."""
