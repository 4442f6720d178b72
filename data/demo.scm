; Paints four variations of a picture, and saves them as the layers of an XCF and as a contact sheet.
;
;   export MOTLEY_DEMO_CONTENT=photo.jpg MOTLEY_DEMO_STYLE=painting.jpg MOTLEY_DEMO_OUT=folder
;   gimp-console -d -f -b "$(cat demo.scm)" -b '(gimp-quit 0)'                                    # GIMP 2.10
;   gimp-console -d -f --batch-interpreter=plug-in-script-fu-eval -b "$(cat demo.scm)" --quit     # GIMP 3
;
; The second -b makes GIMP 2.10 quit after an error too. It exits with 0 either way, so look for the files.

(define motley-demo-in-gimp-2 (defined? 'gimp-image-list))

(define motley-demo-gap 8)

(define (motley-demo-getenv name)
  (or (getenv name) (error "Set the environment variable" name)))

; Two layers to a row, on white.
(define (motley-demo-contact-sheet layers)
  (let* ((size (cdddr (gimp-drawable-mask-intersect (car layers))))
         (across (+ (car size) motley-demo-gap))
         (down (+ (cadr size) motley-demo-gap))
         (rows (quotient (+ (length layers) 1) 2))
         (sheet (car (gimp-image-new (+ (* 2 across) motley-demo-gap) (+ (* rows down) motley-demo-gap) RGB))))
    (do ((rest layers (cdr rest))
         (place 0 (+ place 1)))
        ((null? rest))
      (let ((copy (car (gimp-layer-new-from-drawable (car rest) sheet))))
        (gimp-image-insert-layer sheet copy 0 0)
        (gimp-layer-set-offsets copy
                                (+ motley-demo-gap (* across (remainder place 2)))
                                (+ motley-demo-gap (* down (quotient place 2))))))
    (gimp-context-push)
    (gimp-context-set-background "white")
    (gimp-image-flatten sheet)
    (gimp-context-pop)
    sheet))

(define (motley-demo-save image folder name)
  (let ((path (string-append folder DIR-SEPARATOR name)))
    (if motley-demo-in-gimp-2
        (gimp-file-save RUN-NONINTERACTIVE image (car (gimp-image-get-active-drawable image)) path path)
        (gimp-file-save RUN-NONINTERACTIVE image path -1))
    (gimp-image-delete image)))

; Upright, and in RGB.
(define (motley-demo-load path)
  (let ((image (car (if motley-demo-in-gimp-2
                        (gimp-file-load RUN-NONINTERACTIVE path path)
                        (gimp-file-load RUN-NONINTERACTIVE path)))))
    (if (not motley-demo-in-gimp-2)
        (gimp-image-policy-rotate image FALSE))
    (if (not (= RGB (car ((if motley-demo-in-gimp-2 gimp-image-base-type gimp-image-get-base-type) image))))
        (gimp-image-convert-rgb image))
    image))

; Returns a vector of layers, for four seeds from 1 up. GIMP 2.10 cannot even read GIMP 3's named arguments, so
; that call is kept as text.
(define (motley-demo-paint image style)
  (if motley-demo-in-gimp-2
      (cadr (plug-in-motley RUN-NONINTERACTIVE image (car (gimp-image-get-active-layer image)) -1 style -1 1 4 ""))
      ((eval (read (open-input-string
                    "(lambda (image style)
                       (car (plug-in-motley #:image image #:style-file style #:count 4
                                            #:drawables (car (gimp-image-get-selected-layers image)))))")))
       image style)))

(define (motley-demo)
  (let* ((image (motley-demo-load (motley-demo-getenv "MOTLEY_DEMO_CONTENT")))
         (layers (motley-demo-paint image (motley-demo-getenv "MOTLEY_DEMO_STYLE")))
         (sheet (motley-demo-contact-sheet (vector->list layers)))
         (folder (motley-demo-getenv "MOTLEY_DEMO_OUT")))
    (motley-demo-save image folder "motley-demo.xcf")
    (motley-demo-save sheet folder "motley-demo.png")))

(motley-demo)
