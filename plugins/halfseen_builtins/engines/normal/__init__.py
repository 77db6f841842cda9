"""The multivariate normal model of an incomplete table, shared by EM and data augmentation."""
