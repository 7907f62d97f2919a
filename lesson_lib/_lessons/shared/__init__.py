"""What two lessons or more use."""
