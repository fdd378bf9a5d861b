${timestamp()}
