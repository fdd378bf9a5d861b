module example.com/terraform-provider-acme
