"""The frame and plots that every report shares."""
