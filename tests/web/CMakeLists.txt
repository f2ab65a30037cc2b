tactus_node_test(web_websocket websocket.mjs)
