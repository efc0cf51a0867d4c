# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/random" {
  version     = "3.9.0"
  constraints = "~> 3.5"
  hashes = [
    "h1:/Pi0puUt5IFzVM2v/5YXnoNcBM4z9Nfev01PGpqOZ4Q=",
    "h1:LU3WLWFagEEV0x6opZ3OBHYfUTSDXlb9DH/0tgujbPk=",
    "zh:13bdc801c4c844c46b4e7eabfaf9cac226642d13e7a3b9178372e0089f0ee922",
    "zh:21a1b1600185ba239c15a6adeb3016739b3d96271869e1136e8552ab583895eb",
    "zh:57d05d474430d3b48f69652892636889640950d5919a22b7c498ef7a1c1e3eea",
    "zh:91b0cfe1cd229f61f4e07ffc3d1e631ee564b222438dbd82a10e60cfb7663bc9",
    "zh:cbbbf763598eaea3687046e38e0059fe041bbadbb6a7f95638f170e1f4e6b8e4",
  ]
}

provider "registry.terraform.io/hashicorp/random" {
  version     = "3.9.0"
  constraints = "~> 3.5"
  hashes = [
    "h1:/Pi0puUt5IFzVM2v/5YXnoNcBM4z9Nfev01PGpqOZ4Q=",
    "h1:LU3WLWFagEEV0x6opZ3OBHYfUTSDXlb9DH/0tgujbPk=",
    "zh:13bdc801c4c844c46b4e7eabfaf9cac226642d13e7a3b9178372e0089f0ee922",
    "zh:21a1b1600185ba239c15a6adeb3016739b3d96271869e1136e8552ab583895eb",
    "zh:57d05d474430d3b48f69652892636889640950d5919a22b7c498ef7a1c1e3eea",
    "zh:91b0cfe1cd229f61f4e07ffc3d1e631ee564b222438dbd82a10e60cfb7663bc9",
    "zh:cbbbf763598eaea3687046e38e0059fe041bbadbb6a7f95638f170e1f4e6b8e4",
  ]
}
