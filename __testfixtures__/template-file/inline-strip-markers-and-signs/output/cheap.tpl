cheap: ${price}
