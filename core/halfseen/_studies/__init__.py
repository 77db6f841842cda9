"""Simulation studies: simulators x missingness x methods x replicates."""
