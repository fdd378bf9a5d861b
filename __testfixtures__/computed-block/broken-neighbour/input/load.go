package main

func load() []item {
	return []item{
