"""What every trained model shares: stages that resume, and their curves."""
