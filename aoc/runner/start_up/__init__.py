"""The folder that is put on the PYTHONPATH of every Python that a day starts."""
